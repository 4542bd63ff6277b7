def report(what, figure, baseline, target, holds):
    print(f"{what:<46} {figure:<22} {baseline:<44} {'ok  ' if holds else 'MISS'} {target}", flush=True)
