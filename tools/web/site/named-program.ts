/** Follows the program that `type30 play` was given: the server sends it again whenever it is saved. */

import { type Delivery, EVENTS_PATH, parseLaunchData } from '../../program/launch-data.ts';
import type { Launch } from '../../program/program.ts';
import type { App } from '../logic/app.ts';
import { changingWarning } from '../views/messages.ts';

const CHANNEL = 'type30-events';

/**
 * A browser opens at most six connections to a server, so all tabs share one. The tab that holds a lock listens, and
 * passes each event on. A new tab takes the lock, because the server begins each connection with the latest version.
 */
function listen(receive: (data: string) => void): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => receive(data);
  const queue = async (steal: boolean): Promise<void> => {
    let events: EventSource | undefined;
    const relay = (): Promise<never> => {
      events = new EventSource(EVENTS_PATH);
      events.onmessage = ({ data }) => {
        channel.postMessage(data);
        receive(data);
      };
      return new Promise(() => {});
    };
    // The request is rejected when another tab takes the lock.
    await navigator.locks.request(CHANNEL, { steal }, relay).catch(() => events?.close());
    if (events) queue(false);
  };
  queue(true);
}

export class NamedProgram {
  #sent: Launch & Delivery;
  readonly #warn = changingWarning();

  constructor(
    private readonly app: App,
    launchData: string,
  ) {
    this.#sent = parseLaunchData(launchData, app.openProject);
    app.on('open', () => this.#warn(''));
    let last = launchData;
    listen((data) => {
      if (data === last) return;
      last = data;
      const { server } = this.#sent;
      this.#sent = parseLaunchData(data, app.openProject);
      if (this.#sent.problem && this.#sent.server === server) this.#showProblem();
      else this.open();
    });
  }

  /** Differs for each program that any server sends. */
  get version(): string {
    return `${this.#sent.server} ${this.#sent.serial}`;
  }

  open(): void {
    const { program, setup, inputs, server } = this.#sent;
    this.app.open({ program, setup, inputs, origin: server });
    this.#showProblem();
  }

  #showProblem(): void {
    const { program, problem } = this.#sent;
    if (problem) this.#warn(`${program.name} has not started again: ${problem}.`);
  }
}
