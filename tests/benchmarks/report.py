def at_least(label, measured, target):
    _line(label, measured, f"at least {target:g}", measured >= target)


def at_most(label, measured, target):
    _line(label, measured, f"at most {target:g}", measured <= target)


def _line(label, measured, target, met):
    print(f"  => {label}: {measured:,.2f} ({target}: {'met' if met else 'MISSED'})")
