"""The menu. A page is a function of the box, so it is never out of date."""
