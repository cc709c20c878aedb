package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The figures of a run that stands for a group of runs, by their columns. */
public record Summarised(Origin origin, String run, List<String> runs, Map<String, Centre> centres)
    implements Fact {
  public Summarised without(String column) {
    Map<String, Centre> left = new HashMap<>(centres);
    left.remove(column);
    return new Summarised(origin, run, runs, left);
  }

  public Summarised renaming(String from, String to) {
    Map<String, Centre> renamed = new HashMap<>();
    centres.forEach((column, centre) -> renamed.put(column.equals(from) ? to : column, centre));
    return new Summarised(origin, run, runs, renamed);
  }
}
