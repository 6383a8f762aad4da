# Runs generated programs against a stand-in runtime, before and after the built binary fixes them.
add_pytest(oracle.verdicts oracle test_verdicts.py)
