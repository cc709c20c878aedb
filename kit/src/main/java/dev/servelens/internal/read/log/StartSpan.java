package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Samples;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first and last time of a start. A log may mix clocks, and only one of them can be used. */
final class StartSpan {
  private final Map<Stamp.Kind, long[]> spans = new EnumMap<>(Stamp.Kind.class);
  private Stamp.@Nullable Kind ofSamples;

  void add(@Nullable Stamp stamp) {
    if (stamp == null) {
      return;
    }
    long[] span = spans.get(stamp.kind());
    if (span == null) {
      spans.put(stamp.kind(), new long[] {stamp.millis(), stamp.millis()});
    } else {
      span[1] = Math.max(span[1], stamp.millis());
    }
  }

  /** Extends the window to a line that no rule read, if that line goes by the window's clock. */
  boolean extend(Stamp stamp) {
    boolean fits = stamp.kind() == kind();
    if (fits) {
      add(stamp);
    }
    return fits;
  }

  /** A sample's time; the first sample that has one chooses the clock. */
  long timeOfSample(@Nullable Stamp stamp) {
    if (stamp != null && ofSamples == null) {
      ofSamples = stamp.kind();
    }
    return stamp != null && stamp.kind() == ofSamples ? stamp.millis() : Samples.NO_TIME;
  }

  @Nullable Moment first() {
    return moment(0);
  }

  @Nullable Moment last() {
    return moment(1);
  }

  Moment.Clock clock() {
    return switch (kind()) {
      case ZONED, LOCAL -> Moment.Clock.ABSOLUTE;
      case NO_YEAR -> Moment.Clock.NO_YEAR;
      case ELAPSED -> Moment.Clock.ELAPSED;
    };
  }

  private Stamp.Kind kind() {
    if (ofSamples != null) {
      return ofSamples;
    }
    return spans.isEmpty() ? Stamp.Kind.ELAPSED : spans.keySet().iterator().next();
  }

  private @Nullable Moment moment(int end) {
    long[] span = spans.get(kind());
    return span == null ? null : new Moment(span[end], clock());
  }
}
