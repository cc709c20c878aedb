package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Notation;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What is wrong with a power package's {@code samples.csv} as a whole. */
public record SampleAudit(Origin origin, List<PowerFault> faults) implements Fact {
  static final String FORMAT = "power-samples";

  /** Checks the rows as they are read. */
  static final class Auditor {
    private final Set<PowerFault> faults = EnumSet.noneOf(PowerFault.class);
    private final Map<String, NavigableMap<Double, Double>> timesByScrape = new HashMap<>();
    private final Map<String, String> uuids = new HashMap<>();

    void see(RowLayout layout, List<String> cells) {
      Map<String, String> row = new HashMap<>();
      for (int i = 0; i < cells.size(); i++) {
        row.put(layout.names().get(i).toLowerCase(Locale.ROOT), cells.get(i));
      }
      String device = row.get("hostname") + "/" + row.get("gpu_index");
      String uuid = row.getOrDefault("gpu_uuid", "");
      double scrape = number(row, "scrape_seq");
      double time = number(row, "timestamp_unix");
      if (!(number(row, "power_w") >= 0) || Double.isNaN(scrape) || Double.isNaN(time)) {
        faults.add(PowerFault.SAMPLES_CSV_MALFORMED);
      } else if (timesByScrape.computeIfAbsent(device, absent -> new TreeMap<>()).put(scrape, time)
          != null) {
        faults.add(PowerFault.DUPLICATE_SAMPLE_ROW);
      }
      if (!uuids.computeIfAbsent(device, absent -> uuid).equals(uuid)) {
        faults.add(PowerFault.GPU_UUID_CHANGED);
      }
    }

    SampleAudit verdict(Origin origin, boolean damaged) {
      if (damaged) {
        faults.add(PowerFault.SAMPLES_CSV_MALFORMED);
      }
      for (NavigableMap<Double, Double> times : timesByScrape.values()) {
        double latest = Double.NEGATIVE_INFINITY;
        for (double time : times.values()) {
          if (time <= latest) {
            faults.add(PowerFault.TIMESTAMP_NON_MONOTONIC);
          }
          latest = time;
        }
      }
      return new SampleAudit(origin, List.copyOf(faults));
    }

    private static double number(Map<String, String> row, String column) {
      return Notation.UNSETTLED.number(row.getOrDefault(column, "").replace(',', '.'));
    }
  }
}
