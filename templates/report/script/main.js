// The script of report.html: the report, and an address that names the start that it shows.

import { Address } from "./address.js";
import { ReportView } from "./report.js";
import { partOf } from "./view.js";

const address = new Address(followAddress);
const report = new ReportView(partOf(document, ".report"), {
  linkTo: (start) => `start-${start}`,
  onChoose: (start) => address.write(`start-${start}`, { isNewEntry: true }),
});

function followAddress() {
  const [, start] = /^start-(\d+)$/.exec(address.text) ?? [];
  report.show(start ? Number(start) : undefined);
  if (address.memo || !address.text) return;
  // The browser could not scroll to the target of a link while that was hidden.
  document.getElementById(address.text)?.scrollIntoView();
  address.write(address.text, { isNewEntry: false });
}

followAddress();
