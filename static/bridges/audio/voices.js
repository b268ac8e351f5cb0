import { uncachedQuery } from "../../runtime/network.js";

/** The shortest change of volume, in seconds. A sudden one would click. */
const SMOOTH = 0.008;
/** In seconds. Decoded, that is 46 MB of stereo. */
const LONGEST_DECODED_LOOP = 120;
/** How long looping music may wait to be decoded, before it starts as a stream. */
const LONGEST_WAIT_MS = 1000;

/** A volume that can be redirected in the middle of a fade. */
export class Fader {
  #from;
  #to;
  #start = 0;
  #end = 0;

  /** @param {AudioContext} speakers @param {number} gain */
  constructor(speakers, gain) {
    this.node = new GainNode(speakers, { gain });
    this.#from = this.#to = gain;
  }

  /** @param {number} volume @param {number} seconds */
  fade(volume, seconds) {
    const now = this.node.context.currentTime;
    // Firefox has no cancelAndHoldAtTime, so the present value is worked out here.
    const done = now >= this.#end ? 1 : (now - this.#start) / (this.#end - this.#start);
    this.#from += (this.#to - this.#from) * done;
    [this.#to, this.#start, this.#end] = [volume, now, now + seconds];
    const gain = this.node.gain.cancelScheduledValues(now);
    if (seconds > 0)
      gain.setValueAtTime(this.#from, now).linearRampToValueAtTime(volume, this.#end);
    else gain.setValueAtTime(volume, now);
  }

  /** @param {number} volume @param {number} seconds */
  glide(volume, seconds) {
    this.fade(volume, Math.max(seconds, SMOOTH));
  }
}

/** What decoded and streamed sounds share: a volume, a place and an end. */
export class Voice {
  held = false;
  pitch = 1;
  begun = false;
  /** @type {[number, number][]} Fades wait for the sound, so that none is spent in silence. */
  #waitingFades = [];
  #panner;
  #distance;
  #fader;

  /**
   * @param {AudioContext} speakers @param {AudioNode} bus @param {boolean} loop
   * @param {() => void} onEnd
   */
  constructor(speakers, bus, loop, onEnd) {
    this.speakers = speakers;
    this.loop = loop;
    this.onEnd = onEnd;
    this.#fader = new Fader(speakers, 0);
    // Mono is made stereo first. The panner would otherwise play it 3 dB quieter.
    this.input = Object.assign(this.#fader.node, { channelCountMode: "explicit" });
    this.#panner = new StereoPannerNode(speakers);
    this.#distance = new GainNode(speakers);
    this.input.connect(this.#distance).connect(this.#panner).connect(bus);
  }

  /** @param {number} volume @param {number} seconds */
  fade(volume, seconds) {
    if (this.begun) this.#fader.glide(volume, seconds);
    else if (seconds === 0) this.#waitingFades = [[volume, 0]];
    else this.#waitingFades = [...this.#waitingFades.slice(0, 1), [volume, seconds]];
  }

  /** @param {number} pitch */
  tune(pitch) {
    this.pitch = pitch;
  }

  /** @param {number} pan @param {number} nearness the share of the volume that distance leaves */
  place(pan, nearness) {
    const now = this.speakers.currentTime;
    // A moving sound is placed once a frame, and each step would click.
    const lag = this.begun ? SMOOTH : 0;
    this.#panner.pan.setTargetAtTime(pan, now, lag);
    this.#distance.gain.setTargetAtTime(nearness, now, lag);
  }

  /** The sound can be heard from now on. */
  begin() {
    this.begun = true;
    for (const fade of this.#waitingFades.splice(0)) this.#fader.fade(...fade);
  }

  /** Play or fall silent, as `held` and the speakers now require. @param {boolean} _awake */
  refresh(_awake) {}

  release() {
    this.#panner.disconnect();
  }
}

/** Plays decoded sound. It can start at once, and loops with no gap. */
export class BufferVoice extends Voice {
  /** @type {AudioBuffer | undefined} */ buffer;
  /** @type {AudioBufferSourceNode | undefined} */ #node;
  #position = 0;
  #measuredAt = 0;

  /** @param {number} pitch */
  tune(pitch) {
    this.#measure();
    super.tune(pitch);
    if (this.#node) this.#node.playbackRate.value = pitch;
  }

  /** @param {boolean} awake */
  refresh(awake) {
    const { buffer, loop } = this;
    if (this.held) this.#silence();
    else if (buffer && !this.#node && awake && this.speakers.state === "running") {
      this.#measure();
      this.begin();
      const playbackRate = this.pitch;
      this.#node = new AudioBufferSourceNode(this.speakers, { buffer, loop, playbackRate });
      this.#node.onended = this.onEnd;
      this.#node.connect(this.input);
      this.#node.start(0, loop ? this.#position % buffer.duration : this.#position);
    }
  }

  release() {
    this.#silence();
    super.release();
  }

  #measure() {
    const now = this.speakers.currentTime;
    if (this.#node) this.#position += (now - this.#measuredAt) * this.pitch;
    this.#measuredAt = now;
  }

  #silence() {
    if (!this.#node) return;
    this.#measure();
    this.#node.onended = null;
    this.#node.stop();
    this.#node = undefined;
  }
}

/**
 * An element that has fed the speakers is kept by the browser for as long as they are, so those
 * that are finished with are used again.
 * @type {WeakMap<AudioContext, MediaElementAudioSourceNode[]>}
 */
const idleStreams = new WeakMap();

/**
 * Plays a file as it downloads, without holding all of it decoded. An audio element leaves a gap
 * where it loops, so a short loop is decoded after all, and then played as a `BufferVoice`.
 */
export class StreamVoice extends BufferVoice {
  #source =
    idleStreams.get(this.speakers)?.pop() ?? this.speakers.createMediaElementSource(new Audio());
  /** Null once it may belong to another voice. @type {HTMLMediaElement | null} */
  #element = this.#source.mediaElement;
  #awake = false;
  /** A loop holds the stream back for a moment, in case it can be decoded in that time. */
  #waiting = this.loop;

  /** @param {string} url @param {() => void} onError @param {() => Promise<AudioBuffer>} decode */
  open(url, onError, decode) {
    const element = this.#element;
    if (!element) return;
    const stopWaiting = () => {
      this.#waiting = false;
      if (this.#element) this.refresh(this.#awake);
    };
    // Files are cached for ever, so a damaged copy or a 404 would outlive the host's fault.
    const retryPastCache = () => {
      if (this.begun || url.startsWith("blob:")) return onError();
      Object.assign(element, { onerror: onError, src: url + uncachedQuery() });
      this.refresh(this.#awake);
    };
    Object.assign(element, {
      crossOrigin: "anonymous",
      preservesPitch: false,
      loop: this.loop,
      onloadedmetadata: () => {
        if (!this.loop || !(element.duration <= LONGEST_DECODED_LOOP)) stopWaiting();
        else decode().then((buffer) => this.#handOver(buffer), stopWaiting);
      },
      onplaying: () => this.begin(),
      onended: this.onEnd,
      onerror: retryPastCache,
      src: url,
    });
    this.#source.connect(this.input);
    if (this.#waiting) setTimeout(stopWaiting, LONGEST_WAIT_MS);
  }

  /** @param {number} pitch */
  tune(pitch) {
    super.tune(pitch);
    if (this.#element) this.#element.defaultPlaybackRate = this.#element.playbackRate = pitch;
  }

  /** @param {boolean} awake */
  refresh(awake) {
    this.#awake = awake;
    if (!this.#element) super.refresh(awake);
    else if (this.held || !awake) this.#element.pause();
    // A refusal means that no gesture has come yet. The next one tries again.
    else if (this.#element.paused && !this.#waiting) this.#element.play().catch(() => {});
  }

  release() {
    this.#releaseElement();
    super.release();
  }

  /** Go over to the decoded sound: now if nothing has been heard, else at the loop's end. */
  #handOver(/** @type {AudioBuffer} */ buffer) {
    const goOver = () => {
      this.#releaseElement();
      this.buffer = buffer;
      this.refresh(this.#awake);
    };
    if (!this.#element) return;
    if (this.begun) Object.assign(this.#element, { loop: false, onended: goOver });
    else goOver();
  }

  #releaseElement() {
    if (!this.#element) return;
    const handlers = { onloadedmetadata: null, onplaying: null, onended: null, onerror: null };
    Object.assign(this.#element, handlers);
    this.#element.removeAttribute("src");
    this.#element.load();
    this.#element = null;
    this.#source.disconnect();
    idleStreams.set(this.speakers, [...(idleStreams.get(this.speakers) ?? []), this.#source]);
  }
}
