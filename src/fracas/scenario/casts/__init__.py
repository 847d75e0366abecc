"""Casts from spreadsheets: CSV and workbooks."""
