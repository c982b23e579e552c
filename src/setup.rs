//! What the options for a goal and a position mean together, for every front end.
