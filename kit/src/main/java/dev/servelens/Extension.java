package dev.servelens;

/**
 * Formats, log rules, metrics and checks of one's own, as a unit. In a cell it is a lambda for
 * {@link StudyReader#with}. In a jar it is a class that {@code
 * META-INF/services/dev.servelens.Extension} names, for {@link StudyReader#withJar} and {@code
 * --extension}.
 *
 * <pre>{@code
 * public class Acme implements Extension {
 *   public void addTo(StudyReader reader) {
 *     reader.logRule("graph_capture_s", "Graph capturing finished in (\\d+) secs");
 *   }
 * }
 * }</pre>
 */
@FunctionalInterface
public interface Extension {
  /** Registers its parts with a reader. */
  void addTo(StudyReader reader);
}
