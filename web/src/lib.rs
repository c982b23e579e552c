//! The library as a WebAssembly module, for the browser app.
