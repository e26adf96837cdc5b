"""Commands that remake the files which are kept in the repository but not written by hand."""
