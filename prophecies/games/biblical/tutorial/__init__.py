"""The rules, one idea a step, each passed by doing."""
