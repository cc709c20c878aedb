package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.Sink;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** Tells the runs near a GPU tool's output which GPU it names. */
final class Hardware {
  private Hardware() {}

  /** Nothing is said when the names differ, or the tool cut one short. */
  static void suggest(List<GpuReading> readings, Sink sink) {
    List<String> names = readings.stream().map(GpuReading::name).distinct().toList();
    if (names.size() != 1 || names.get(0).isEmpty() || names.get(0).contains("...")) {
      return;
    }
    Origin origin = readings.get(0).origin();
    Settings settings =
        Settings.builder()
            .infer(Setting.HARDWARE, names.get(0), Message.of("gpu.named"), origin)
            .build();
    sink.add(new Declaration(origin, "", settings));
  }
}
