import type { Task } from './format';

/** By the id of a goal: whether the learner's attempt just falls short of it. Asked only while that goal is unmet. */
type NearMisses = Task['goals'];

/** A task that explains some of its near misses. */
export function guided(task: Task & { misses: NearMisses }): Task {
  return task;
}

export function missesOf(task?: Task & { misses?: NearMisses }): NearMisses {
  return task?.misses ?? {};
}
