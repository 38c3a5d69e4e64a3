// Starts the report, and shows the overview or a unit as the address says.
import { address, watchAddress } from './address.js';
import { leaveContract, showContract, startContract } from './contract.js';
import { overview } from './data.js';
import { byId, fill } from './dom.js';
import { showOverview, startOverview } from './overview.js';
import { hideTip, listenToTerms } from './terms.js';

const OVERVIEW = -1;

/** The index of the unit on show. */
let shownUnit = OVERVIEW;

/** @param {boolean} followed Whether the reader came by a link. */
function showView(followed) {
  const { contract, code = 'runtime' } = address;
  const index = overview.units.findIndex((unit) => unit.contract === contract && unit.code === code);
  let missing;
  hideTip();
  byId('overview').hidden = index !== OVERVIEW;
  byId('contract').hidden = index === OVERVIEW;
  if (index === OVERVIEW) {
    leaveContract();
    showOverview();
    missing = contract && `${code} code of ${contract}`;
  } else {
    missing = showContract(index);
  }
  fill(byId('notice'), missing && `This report has no ${missing}. The link may be one to another build.`);
  if (followed && index !== shownUnit) {
    scrollTo(0, 0);
    byId(index === OVERVIEW ? 'map-title' : 'contract-name').focus();
  }
  shownUnit = index;
}

/** @param {KeyboardEvent} event */
function focusField(event) {
  const id = { '/': shownUnit === OVERVIEW ? 'search' : 'filter', p: shownUnit !== OVERVIEW && 'pc' }[event.key];
  if (!id || event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches('input, select')) return;
  event.preventDefault();
  byId(id).focus();
}

startOverview();
startContract();
listenToTerms();
document.addEventListener('keydown', focusField);
watchAddress(showView);
