"""The build guide's pictures: views of the enclosure's own model, and a few sketches."""
