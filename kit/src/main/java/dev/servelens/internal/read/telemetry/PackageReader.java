package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The manifest and the window files of an srt-slurm power package. */
final class PackageReader implements FormatReader {
  private static final double CLOCK_SLACK_SECONDS = 0.5;
  private static final double CLOCK_SLACK_SHARE = 0.01;

  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    boolean marked =
        Heads.isJson(source)
            && (head.contains("\"expected_devices\"")
                || head.contains("srt-slurm.dcgm-power")
                || (head.contains("\"clock_source\"") && head.contains("\"result_path\"")));
    return marked ? Claim.SURE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    for (Json record : Json.read(source, sink)) {
      if (record.has("expected_devices")) {
        sink.format("power-manifest");
        sink.add(manifest(source, record));
      } else if (record.has("clock_source", "result_path")) {
        sink.format("power-window");
        sink.add(window(source, record));
      }
    }
  }

  private static PowerManifest manifest(Source source, Json record) {
    Set<PowerFault> faults = EnumSet.noneOf(PowerFault.class);
    for (String code : texts(record.get("reason_codes"))) {
      Coded.parse(PowerFault.class, code)
          .filter(fault -> fault.blocks(record.get("required").isTrue()))
          .ifPresent(faults::add);
    }
    Map<String, String> roles = new LinkedHashMap<>();
    for (Json device : record.get("expected_devices").items()) {
      List<String> assigned = distinct(device, "worker_role");
      roles.put(
          device.get("hostname").text() + "/" + device.get("gpu_index").text(),
          assigned.size() == 1 ? assigned.get(0) : "");
      if (assigned.size() > 1) {
        faults.add(PowerFault.CONFLICTING_WORKER_ROLES);
      }
      if (distinct(device, "het_group").size() > 1) {
        faults.add(PowerFault.CONFLICTING_HET_GROUPS);
      }
    }
    return new PowerManifest(
        source.origin(record.line()),
        Collections.unmodifiableMap(roles),
        record.get("expected_windows").items().stream().map(PackageReader::keyOf).toList(),
        record.get("window_validations").items().stream()
            .map(each -> verdict(source, each))
            .toList(),
        record.get("sample_interval_seconds").number(),
        record.get("publication_valid").isTrue(),
        List.copyOf(faults));
  }

  private static PowerManifest.Verdict verdict(Source source, Json record) {
    double gap =
        record.get("per_device_max_sample_gap_seconds").fields().values().stream()
            .mapToDouble(Json::number)
            .max()
            .orElse(Double.NaN);
    return new PowerManifest.Verdict(
        source.origin(record.line()),
        keyOf(record),
        record.get("power_coverage_valid").isTrue(),
        texts(record.get("reason_codes")),
        gap);
  }

  private static PowerWindow window(Source source, Json record) {
    double start = record.get("benchmark_start_time_unix").number();
    double end = record.get("benchmark_end_time_unix").number();
    double duration = record.get("duration").number();
    List<PowerFault> faults = new ArrayList<>();
    if (!record.get("status").text().equalsIgnoreCase("completed")) {
      faults.add(PowerFault.MEASUREMENT_WINDOW_INCOMPLETE);
    } else if (moment(start) == null || moment(end) == null || end <= start || !(duration > 0)) {
      faults.add(PowerFault.MEASUREMENT_WINDOW_MALFORMED);
    } else if (Math.abs(end - start - duration)
        > Math.max(CLOCK_SLACK_SECONDS, CLOCK_SLACK_SHARE * duration)) {
      faults.add(PowerFault.MEASUREMENT_WINDOW_CLOCK_MISMATCH);
    }
    return new PowerWindow(
        source.origin(record.line()),
        source.runId(1),
        keyOf(record),
        keyOf(record),
        moment(start),
        moment(end),
        duration,
        record.get("result_path").text(),
        Double.NaN,
        List.copyOf(faults));
  }

  private static @Nullable Moment moment(double unixSeconds) {
    return unixSeconds >= 0 && unixSeconds < Integer.MAX_VALUE * 4.0
        ? Moment.ofUnix(unixSeconds)
        : null;
  }

  private static String keyOf(Json record) {
    return Secrets.mask(
        record.get("benchmark_type").text() + " c" + record.get("concurrency").text());
  }

  private static List<String> distinct(Json device, String key) {
    return device.get("assignments").items().stream()
        .map(each -> each.get(key).text())
        .distinct()
        .toList();
  }

  private static List<String> texts(Json array) {
    return array.items().stream().map(item -> Secrets.mask(item.text())).toList();
  }
}
