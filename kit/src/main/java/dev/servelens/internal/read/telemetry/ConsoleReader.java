package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.source.Source;
import java.io.IOException;
import java.util.List;

/**
 * What GPU tools print to a terminal. Of a file that bundles several commands, the form with the
 * most readings is taken, since the others show the same GPUs at the same time.
 */
final class ConsoleReader implements FormatReader {
  private static final List<String> MARKERS =
      List.of(
          "# gpu",
          "#gpu",
          "#Date",
          "# Date",
          "#Time",
          "# Time",
          "#Entity",
          "# Entity",
          "NVIDIA-SMI",
          "IX-ML",
          "NVSMI LOG",
          "ROCm System Management",
          "GFX%",
          "SOCKET_POWER");
  private static final double OWN_SHARE = 0.9;

  private final boolean amongText;

  /**
   * With {@code amongText} it takes any file that has such output; else only one that is all of it.
   */
  ConsoleReader(boolean amongText) {
    this.amongText = amongText;
  }

  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    boolean marked = MARKERS.stream().anyMatch(head::contains);
    if (amongText) {
      return marked || head.contains("nvidia-smi") ? Claim.MAYBE : Claim.NO;
    }
    if (!marked || Heads.isMarkdown(source)) {
      return Claim.NO;
    }
    Screen screen = Screen.of(Source.of(source.name(), head));
    return screen.ownShare() >= OWN_SHARE ? Claim.SURE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Screen.of(source).finish(options, sink);
  }
}
