"""The Python that runs in the browser. It imports no Qt, and gives the script elements to show."""
