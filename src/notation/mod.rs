//! Reading positions and jumps as people write them.
