package dev.servelens.internal.report;

import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.study.Dataset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Names each input by its path within the study, which says nothing of where the study lay. */
public final class RelativePaths implements UnaryOperator<String> {
  private final Map<String, String> paths = new HashMap<>();

  public RelativePaths(List<Dataset> studies) {
    for (int i = 0; i < studies.size(); i++) {
      // Two studies side by side may hold the same names.
      String side = studies.size() > 1 ? (char) ('A' + i) + "/" : "";
      for (InputFile file : studies.get(i).facts(InputFile.class)) {
        paths.putIfAbsent(file.file(), side + file.path());
      }
    }
  }

  @Override
  public String apply(String text) {
    return paths.getOrDefault(text, text);
  }
}
