"""The site with one more route, /bare/, whose view does nothing. Throughput is measured against it."""
