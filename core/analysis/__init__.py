"""From a table to its kept rows: preparation, the pipeline, its values, the export and the record."""
