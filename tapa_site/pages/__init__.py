"""Today, and the pages about the site itself."""
