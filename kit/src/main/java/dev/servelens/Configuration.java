package dev.servelens;

import java.util.List;
import java.util.Map;

/**
 * One set of server settings, with the runs made on it.
 *
 * @param name as in the column {@code config}
 * @param settings the server's, without ports, paths and other trivia
 * @param runs none if the server only started, or failed to
 */
public record Configuration(String name, Map<String, Object> settings, List<Run> runs) {
  @Override
  public String toString() {
    return name;
  }
}
