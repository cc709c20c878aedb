package dev.servelens.internal.record;

/** A record that a reader took from a file. Each kind reaches the dataset by its class. */
public interface Fact {
  Origin origin();
}
