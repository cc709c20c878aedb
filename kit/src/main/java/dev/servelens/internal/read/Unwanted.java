package dev.servelens.internal.read;

import java.util.Set;

/**
 * The keys whose values are never held in memory; they read as null.
 *
 * @param texts dropped when they hold a string or an array
 * @param objects dropped when they hold an object
 */
public record Unwanted(Set<String> texts, Set<String> objects) {
  public static final Unwanted NOTHING = new Unwanted(Set.of(), Set.of());
}
