"""The parts, each handed its pins or its bus. They know no rules. Private."""
