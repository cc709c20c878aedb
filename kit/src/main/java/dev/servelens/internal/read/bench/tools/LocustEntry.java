package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An entry of {@code locust --json}, from which its row of the CSV is worked out. */
final class LocustEntry {
  private static final List<Integer> RANKS = List.of(50, 75, 90, 95, 99);

  private LocustEntry() {}

  static boolean is(Json record) {
    return record.has("name", "method", "num_requests", "total_response_time", "response_times");
  }

  static Json asRow(Json entry) {
    double sent = entry.get("num_requests").number();
    NavigableMap<Double, Double> buckets = new TreeMap<>();
    entry
        .get("response_times")
        .fields()
        .forEach((time, count) -> buckets.put(Json.string(0, time).number(), count.number()));
    double timed = buckets.values().stream().mapToDouble(Double::doubleValue).sum();
    double seconds =
        entry.get("last_request_timestamp").number() - entry.get("start_time").number();
    Map<String, Json> row = new LinkedHashMap<>();
    row.put(LocustStats.TYPE, entry.get("method"));
    row.put(LocustStats.NAME, entry.get("name"));
    row.put(LocustStats.SENT, entry.get("num_requests"));
    row.put(LocustStats.FAILED, entry.get("num_failures"));
    row.put(LocustStats.MIN, entry.get("min_response_time"));
    row.put(LocustStats.MAX, entry.get("max_response_time"));
    row.put(LocustStats.MEAN, number(entry, entry.get("total_response_time").number() / timed));
    row.put(LocustStats.RATE, number(entry, sent / seconds));
    double seen = 0;
    for (Map.Entry<Double, Double> bucket : buckets.entrySet()) {
      seen += bucket.getValue();
      for (int rank : RANKS) {
        if (seen > Math.floor(timed * rank / 100)) {
          row.putIfAbsent(rank + "%", number(entry, bucket.getKey()));
        }
      }
    }
    return Json.object(entry.line(), row);
  }

  private static Json number(Json entry, double value) {
    return Double.isFinite(value)
        ? Json.number(entry.line(), value, Values.text(value))
        : Json.MISSING;
  }
}
