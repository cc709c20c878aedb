package dev.servelens.internal.read.log;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.log.scan.Scan;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Spellings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** The readers of server logs. */
public final class LogReaders {
  private static final FormatReader READER = new ServerLogReader(Scan.Plan.STANDARD, false);

  /** For lines that are known to be a server's, though none of them may say so. */
  public static final FormatReader OF_A_SERVER = new ServerLogReader(Scan.Plan.STANDARD, true);

  public static final List<FormatReader> ALL = List.of(READER);

  /**
   * Takes a file that is named as a log and holds a server's lines, so that the readers of tables
   * and prose need not be loaded to decline it. Any other log is taken by {@link #ALL}.
   */
  public static final List<FormatReader> EVIDENT = List.of(new Evident());

  private LogReaders() {}

  /** Builds the rules and the commonest flags, the longest steps before a log is searched. */
  public static void preload() {
    Objects.requireNonNull(Rules.LITERALS);
    Spellings.preload(Spellings.Place.VLLM);
  }

  /**
   * Whether a rule reads this line as a server's, behind whatever prefix. A sentence that quotes a
   * rule's words bare passes too, so a caller that holds prose should ask {@link #isEngineLine}.
   */
  public static boolean isLogLine(String line) {
    Hit hit = Rules.read(line);
    return hit != null
        && hit.rule().role() != Rule.Role.CONSOLE
        && hit.rule().role() != Rule.Role.UNREAD;
  }

  /** As {@link #isLogLine}, less the errors and notices that any program may print. */
  public static boolean isEngineLine(String line) {
    Hit hit = Rules.read(line);
    return hit != null && hit.rule().engine() != null;
  }

  private static final class Evident implements FormatReader {
    @Override
    public Claim claim(Source source) throws IOException {
      String name = source.fileName();
      boolean named = name.endsWith(".log") || name.endsWith(".log.gz");
      return named && READER.claim(source) == Claim.SURE ? Claim.SURE : Claim.NO;
    }

    @Override
    public void read(Source source, ReadOptions options, Sink sink) throws IOException {
      READER.read(source, options, sink);
    }
  }
}
