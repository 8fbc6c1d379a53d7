"""What the cells mean: the header, each column's kind, and the class column."""
