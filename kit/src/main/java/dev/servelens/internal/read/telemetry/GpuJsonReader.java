package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.JsonRecords;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.Unwanted;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Notation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** GPU readings as JSON: rocm-smi's, amd-smi's, or a script's one object per sample. */
final class GpuJsonReader implements FormatReader {
  private static final int GLANCE = 4096;
  private static final Pattern CARD = Pattern.compile("card\\d{1,3}");
  private static final Pattern HINT =
      Pattern.compile(
          "\"card\\d|\"gpu_data\"|power|\"gpu_util|utilization\"|gfx_activity|\"gfx\"|vram_used|used_vram",
          Pattern.CASE_INSENSITIVE);
  private static final List<String> AMD_GROUPS =
      List.of("power", "usage", "temperature", "mem_usage", "energy", "asic");
  private static final List<String> DEVICE_LISTS = List.of("gpu_data", "gpus", "devices");

  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    boolean wrapped = Heads.isJson(source) || head.startsWith("WARNING");
    if (!wrapped || !HINT.matcher(head).region(0, Math.min(head.length(), GLANCE)).find()) {
      return Claim.NO;
    }
    List<Json> first = new ArrayList<>();
    JsonRecords.read(Source.of(source.name(), head), new Sink(), Unwanted.NOTHING, first::add);
    return !first.isEmpty() && formatOf(first.get(0), source).isPresent() ? Claim.SURE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Readings readings = new Readings(source, Notation.POINT);
    List<String> formats = new ArrayList<>();
    Json.forEach(
        source,
        sink,
        record -> {
          if (formats.isEmpty()) {
            formatOf(record, source).ifPresent(formats::add);
          }
          devices(record, (line, cells) -> readings.add(line, cells));
        });
    if (!formats.isEmpty()) {
      readings.finish(formats.get(0), options, sink);
    }
  }

  private static Optional<String> formatOf(Json record, Source source) {
    Set<String> names = new LinkedHashSet<>(record.fields().keySet());
    devices(record, (line, cells) -> names.addAll(cells.keySet()));
    return new RowLayout(List.copyOf(names))
        .format(source.fileName())
        .map(format -> format.replace("-csv", "-json"));
  }

  /** Each device's values, with those that the record gives for all of them. */
  private static void devices(Json record, BiConsumer<Integer, Map<String, String>> action) {
    Map<String, String> common = cells(record);
    boolean nested = false;
    for (Map.Entry<String, Json> field : record.fields().entrySet()) {
      List<Json> devices =
          DEVICE_LISTS.contains(field.getKey())
              ? field.getValue().items()
              : CARD.matcher(field.getKey()).matches() ? List.of(field.getValue()) : List.of();
      for (int i = 0; i < devices.size(); i++) {
        Map<String, String> cells = cells(devices.get(i));
        common.forEach(cells::putIfAbsent);
        if (CARD.matcher(field.getKey()).matches()) {
          cells.put("index", field.getKey());
        } else {
          cells.put("entity", Integer.toString(i));
        }
        action.accept(devices.get(i).line(), cells);
        nested = true;
      }
    }
    if (!nested) {
      action.accept(record.line(), common);
    }
  }

  private static Map<String, String> cells(Json device) {
    Map<String, String> cells = new LinkedHashMap<>();
    putValues(device, cells);
    AMD_GROUPS.forEach(group -> putValues(device.get(group), cells));
    return cells;
  }

  private static void putValues(Json object, Map<String, String> cells) {
    for (Map.Entry<String, Json> field : object.fields().entrySet()) {
      Json value = field.getValue();
      if (value.isScalar()) {
        cells.putIfAbsent(field.getKey(), value.text());
      } else if (value.has("value", "unit")) {
        cells.putIfAbsent(
            field.getKey(), value.get("value").text() + " " + value.get("unit").text());
      }
    }
  }
}
