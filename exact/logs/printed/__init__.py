"""Printed text as records: lines to shapes, shapes to fields, and runs of lines to hands."""
