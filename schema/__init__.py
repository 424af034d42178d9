"""What a scenario is: the document model, its JSON Schemas, and reading and writing files."""
