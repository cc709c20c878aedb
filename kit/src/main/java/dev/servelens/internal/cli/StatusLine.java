package dev.servelens.internal.cli;

import dev.servelens.Language;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Says what is being done, on a terminal and once it has taken two seconds. */
final class StatusLine implements AutoCloseable {
  private static final long QUIET_MILLIS = 2000;
  private static final long REDRAW_MILLIS = 200;
  private static final String CLEAR = "\r\u001b[K";

  private final PrintWriter err;
  private final Language language;
  private final long began = System.nanoTime();
  private final @Nullable Timer timer;
  private @Nullable Phrase status;
  private boolean drawn;

  StatusLine(Terminal terminal, Language language) {
    this.err = terminal.err();
    this.language = language;
    this.timer = terminal.interactive() ? new Timer(true) : null;
    if (timer != null) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          },
          QUIET_MILLIS,
          REDRAW_MILLIS);
    }
  }

  /** The phrase may name the {@code seconds} gone by. */
  synchronized void show(Phrase phrase) {
    status = phrase;
  }

  void reading(long doneBytes, long totalBytes) {
    if (timer != null && totalBytes > 0) {
      show(
          Phrase.of("cli.reading")
              .with("percent", 100 * Math.min(doneBytes, totalBytes) / totalBytes)
              .with("mib", totalBytes >> 20));
    }
  }

  private synchronized void draw() {
    if (status != null) {
      drawn = true;
      long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();
      err.print(CLEAR + status.with("seconds", seconds).in(language));
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    status = null;
    if (timer != null) {
      timer.cancel();
    }
    if (drawn) {
      err.print(CLEAR);
      err.flush();
    }
  }
}
