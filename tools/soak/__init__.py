"""`make soak`: random mistreatment of the whole box in virtual time, and of its two readers."""
