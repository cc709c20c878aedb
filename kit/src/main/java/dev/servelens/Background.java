package dev.servelens;

/** Loads ahead of time what will soon be needed. Nothing waits for it. */
final class Background {
  private Background() {}

  static void start(Runnable loading) {
    Thread thread = new Thread(loading, "servelens-preload");
    thread.setDaemon(true);
    thread.start();
  }
}
