# Blocfall starts here.
