package dev.servelens.internal.record;

/**
 * Settings that a file states for the runs near it: a saved command line, a serving recipe or an
 * environment dump.
 *
 * @param label the variant that they belong to; empty when they hold for all runs in the folder
 */
public record Declaration(Origin origin, String label, Settings settings) implements Fact {}
