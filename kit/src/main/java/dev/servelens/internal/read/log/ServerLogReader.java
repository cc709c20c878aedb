package dev.servelens.internal.read.log;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.tools.ConsoleBlocks;
import dev.servelens.internal.read.log.scan.Scan;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Reads the logs of vLLM, SGLang, llama.cpp, Ollama, TensorRT-LLM, LMDeploy and TGI. */
record ServerLogReader(Scan.Plan plan, boolean ofServer) implements FormatReader {
  private static final int MOST_PROMPTS = 8;

  /** Any text may turn out to be a log, since a harness can print pages before the server does. */
  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    if (head.startsWith("#!")) {
      return Claim.NO;
    }
    if (source.fileName().toLowerCase(Locale.ROOT).endsWith(".md")) {
      // Notes quote logs; the reader of worklogs is asked first.
      return Signatures.isServer(head) ? Claim.MAYBE : Claim.NO;
    }
    return Signatures.isServer(head)
        ? Claim.SURE
        : Signatures.isCode(head) ? Claim.NO : Claim.MAYBE;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Fold fold = new Fold(source, options.zone(), ofServer);
    Scan.End end = new Scan<>(source, Rules.LITERALS, Rules::read, fold::accept).run(plan);
    List<Start> starts = fold.finish(end.tail());
    if (starts.isEmpty()) {
      return;
    }
    for (Start start : starts) {
      sink.format(start.settings().text(Setting.ENGINE).orElse("server") + "-log");
      sink.add(start);
    }
    if (fold.unread() > 0) {
      sink.unread(fold.unread());
      sink.note(Message.of("log.unread").with("line", fold.firstUnread()));
    }
    if (end.overlongLine() > 0) {
      sink.damaged(
          source.origin(end.overlongLine()), source.limits().exceeded(Limits.Limit.LINE_BYTES));
    }
    // llama.cpp's command line prints a server's lines, and its timings are a run.
    boolean prompted =
        starts.stream()
                .allMatch(start -> Engines.LLAMA_CPP.equals(start.settings().value(Setting.ENGINE)))
            && starts.stream().anyMatch(start -> !start.requests().isEmpty())
            && starts.stream().allMatch(start -> start.requests().size() <= MOST_PROMPTS);
    if (fold.sawConsole() || prompted) {
      ConsoleBlocks.read(source, options, sink);
    }
  }
}
