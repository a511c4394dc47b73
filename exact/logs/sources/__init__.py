"""Files and objects to tables of records with named fields."""
