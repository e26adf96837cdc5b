"""The wiring of a config, as a list of wires and as drawings of that list."""
