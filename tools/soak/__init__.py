"""`make soak`: random play and damaged files in virtual time, and damaged configs and scripts."""
