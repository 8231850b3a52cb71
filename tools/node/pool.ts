/** Shares jobs among worker threads. A worker answers each job that it is sent with one message. */

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

export interface PoolTask<Job, Outcome> {
  readonly script: URL;
  readonly workerData: unknown;
  readonly threads: number;
  readonly jobs: readonly Job[];
  /** Returns false to have no more jobs begun. Those in hand still finish. */
  onOutcome(outcome: Outcome, job: Job): boolean | Promise<boolean>;
}

export async function runPool<Job, Outcome>(task: PoolTask<Job, Outcome>): Promise<void> {
  const { script, workerData, threads, jobs } = task;
  const workers = Array.from({ length: Math.min(threads, jobs.length) }, () => new Worker(script, { workerData }));
  let next = 0;
  const serve = async (worker: Worker): Promise<void> => {
    while (next < jobs.length) {
      const job = jobs[next++];
      worker.postMessage(job);
      const [outcome] = await once(worker, 'message');
      if (!(await task.onOutcome(outcome, job))) next = jobs.length;
    }
  };
  try {
    await Promise.all(workers.map(serve));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
