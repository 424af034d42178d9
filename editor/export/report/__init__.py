"""Balance results as people see them: tables, plots, heat maps, a web page and a spreadsheet."""
