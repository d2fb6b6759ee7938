"""Values and pure rules, with no files, processes or sites."""
