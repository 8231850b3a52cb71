/** Shows messages over the tube. A notification times out; a warning stays until it is dismissed. */

import { button, byId, element } from './dom.ts';

const MAX_SHOWN = 3;
const MAX_CHARACTERS = 600;
const NOTIFICATION_MS = 5000;

/** Buttons in a message, by their text. Each also dismisses it. */
type Actions = Readonly<Record<string, () => unknown>>;

function find(text: string): HTMLElement | undefined {
  return [...byId('messages').querySelectorAll('p')].find((each) => each.firstChild?.firstChild?.textContent === text);
}

function show(whole: string, className: string, actions: Actions = {}): HTMLElement {
  const text = whole.length > MAX_CHARACTERS ? `${whole.slice(0, MAX_CHARACTERS)}…` : whole;
  const list = byId('messages');
  const same = find(text);
  if (same) return same;
  const dismiss = button('×', () => message.remove(), { ariaLabel: 'Dismiss' });
  const buttons = Object.entries(actions).map(([name, act], index) =>
    button(name, () => [message.remove(), act()], { className: index === 0 ? 'primary' : '' }),
  );
  const message: HTMLElement = element('p', { className }, element('span', {}, text, ...buttons), dismiss);
  list.append(message);
  if (list.children.length > MAX_SHOWN) list.firstElementChild?.remove();
  return message;
}

export function notify(text: string): void {
  const message = show(text, 'news');
  setTimeout(() => message.remove(), NOTIFICATION_MS);
}

export function warn(text: string): void {
  show(text, 'warning');
}

/** Removes a message that is no longer true. */
export function withdraw(text: string): void {
  find(text)?.remove();
}

/** Returns a setter for one warning's text; `''` removes it. Once dismissed, it shows again only if the text changes. */
export function changingWarning(className = ''): (text: string, actions?: Actions) => void {
  let last = '';
  let message: HTMLElement | undefined;
  return (text, actions) => {
    if (text === last) return;
    last = text;
    message?.remove();
    message = text === '' ? undefined : show(text, `warning ${className}`, actions);
  };
}

/** A warning that is removed when the next program is opened. */
export function warnOfProgram(text: string): void {
  show(text, 'warning of-program');
}

/** A warning that is removed when the machine next starts afresh. */
export function warnOfRun(text: string): void {
  show(text, 'warning of-run');
}

/** A choice that stays until it is made, or the machine next starts afresh. */
export function offer(text: string, actions: Actions): void {
  show(text, 'of-run', actions);
}

function forget(selector: string): void {
  for (const message of byId('messages').querySelectorAll(selector)) message.remove();
}

export const forgetProgramWarnings = (): void => forget('.of-program');
export const forgetRunWarnings = (): void => forget('.of-run');
