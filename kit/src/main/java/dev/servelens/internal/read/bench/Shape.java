package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;

/**
 * One layout of a record. A table's row and a printed block are records too, so one shape reads a
 * tool's output however it was saved. An instance serves one file.
 */
public interface Shape {
  boolean recognises(Json record);

  void read(Json record, Results out);

  /** Called for a table's header: a tool that failed may have printed nothing more. */
  default void announce(Results out) {}

  /** Whether a record lists many runs, so that a damaged one may still hold whole ones. */
  default boolean holdsMany() {
    return false;
  }

  /** Called after the last record, for a shape that makes one run from many. */
  default void finish(Results out) {}
}
