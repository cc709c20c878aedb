package dev.servelens.internal.cli;

import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Says what is being done and for how long, on a terminal and once it has taken two seconds. */
final class Activity implements AutoCloseable {
  private static final long QUIET_MILLIS = 2000;
  private static final long REDRAW_MILLIS = 1000;

  private final PrintWriter err;
  private final Words words;
  private final long began = System.nanoTime();
  private final @Nullable Timer timer;
  private String key;
  private boolean drawn;
  private boolean closed;

  Activity(Terminal terminal, Words words, String key) {
    this.err = terminal.err();
    this.words = words;
    this.key = key;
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

  synchronized void next(String other) {
    key = other;
  }

  private synchronized void draw() {
    if (!closed) {
      drawn = true;
      long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();
      err.print(ProgressLine.CLEAR + words.text(Message.of(key).with("seconds", seconds)));
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (timer != null) {
      timer.cancel();
    }
    if (drawn) {
      err.print(ProgressLine.CLEAR);
      err.flush();
    }
  }
}
