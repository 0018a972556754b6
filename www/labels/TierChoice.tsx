import { report } from "../state/status";
import { Dialog } from "../ui/Dialog";
import { choosingTiers, importReference } from "./importing";

function close(): void {
  choosingTiers.value = undefined;
}

/** Asks which tiers of a label file are people. */
export function TierChoice() {
  const asked = choosingTiers.value;
  if (!asked) return null;
  const { file, all, chosen } = asked;
  const toggle = (tier: string) => {
    choosingTiers.value = { ...asked, chosen: all.filter((own) => chosen.includes(own) !== (own === tier)) };
  };
  const use = () => {
    close();
    importReference(file, chosen).catch(report);
  };
  return (
    <Dialog title="Which tiers are people?" onClose={close}>
      <p class="muted">
        Tick the tiers of <bdi>{file.name}</bdi> that hold someone’s speech. Leave out notes, phones and translations.
      </p>
      <div class="tier-list">
        {all.map((tier) => (
          <label key={tier}>
            <input type="checkbox" checked={chosen.includes(tier)} onChange={() => toggle(tier)} />
            <bdi>{tier}</bdi>
          </label>
        ))}
      </div>
      <button type="button" class="primary" disabled={chosen.length === 0} onClick={use}>
        Use these tiers
      </button>
    </Dialog>
  );
}
