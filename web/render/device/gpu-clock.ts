import { GPUTimer, type WebGPURenderer } from 'three/webgpu';

/** Times frames on the GPU, one at a time. */
export class GpuClock {
  /** Of the last one that was timed. Null until then, and where the browser does not tell. */
  ms: number | null = null;
  private readonly timer: GPUTimer;
  private state: 'idle' | 'running' | 'waiting' = 'idle';

  constructor(renderer: WebGPURenderer) {
    this.timer = new GPUTimer(renderer);
  }

  begin(): void {
    if (this.state !== 'idle') return;
    this.state = 'running';
    this.timer.begin();
  }

  end(): void {
    if (this.state !== 'running') return;
    this.state = 'waiting';
    void this.timer.end().then((result) => {
      this.ms = result?.delta ?? null;
      this.state = 'idle';
    });
  }
}
