package dev.servelens.internal.render;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Writes a set of files so that a full disk or a kill leaves the earlier ones whole: each is
 * written beside its target, and none is renamed into place until all are complete.
 */
public final class AtomicFiles implements AutoCloseable {
  /** Produces one file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Map<Path, Path> staged = Collections.synchronizedMap(new LinkedHashMap<>());

  /** Writes one file. */
  public static void write(Path target, Content content) throws IOException {
    try (AtomicFiles files = new AtomicFiles()) {
      files.stage(target, content);
      files.commit();
    }
  }

  public static Content text(String text) {
    return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Writes the content under a hidden name, which folder walks pass over. Threads may call it at
   * once.
   */
  public void stage(Path target, Content content) throws IOException {
    Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve("." + target.getFileName() + "." + UUID.randomUUID() + ".tmp");
    staged.put(draft, target);
    try (FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
      content.writeTo(CloseShieldOutputStream.wrap(out));
      out.flush();
      channel.force(false);
    }
  }

  /** Stages files by their paths below a folder, on every core, and returns when all have ended. */
  public void stageAll(Path folder, Map<String, Content> contents) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<CompletableFuture<Void>> jobs = new ArrayList<>();
    contents.forEach(
        (path, content) ->
            jobs.add(
                CompletableFuture.runAsync(
                    () -> stageUnchecked(folder.resolve(path), content), pool)));
    pool.shutdown();
    try {
      CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof UncheckedIOException unchecked) {
        throw Objects.requireNonNull(unchecked.getCause());
      }
      throw failure;
    }
  }

  private void stageUnchecked(Path target, Content content) {
    try {
      stage(target, content);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Renames every staged file into place. */
  public void commit() throws IOException {
    for (Map.Entry<Path, Path> file : staged.entrySet()) {
      Files.move(file.getKey(), file.getValue(), StandardCopyOption.ATOMIC_MOVE);
    }
    staged.clear();
  }

  /** Removes whatever was staged and not committed. */
  @Override
  public void close() throws IOException {
    for (Path draft : staged.keySet()) {
      Files.deleteIfExists(draft);
    }
  }
}
