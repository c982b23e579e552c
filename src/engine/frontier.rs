//! A layer of positions, and the step that expands it and merges equal positions.
