package dev.lrr.compat.flink;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;

/** Lets lines trickle until a few checkpoints hold some, and then fails the job. */
final class FailOnce implements MapFunction<String, String>, CheckpointListener {
  private static final long serialVersionUID = 1L;

  /** Set it before a job; the failure clears it. */
  static final AtomicBoolean pending = new AtomicBoolean();

  private boolean hasRead;
  private int checkpoints;

  @Override
  public String map(String line) throws InterruptedException {
    hasRead = true;
    if (checkpoints >= 3 && pending.getAndSet(false)) {
      throw new IllegalStateException("the planned failure");
    }
    if (pending.get()) {
      Thread.sleep(2);
    }
    return line;
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    if (hasRead) {
      checkpoints++;
    }
  }
}
