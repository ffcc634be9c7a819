/** Each scene of ../scenes, written by hand in JavaScript. A scene sets up, then returns `draw`. */
const uniform = (low, high) => low + Math.random() * (high - low);
const createParticles = (length, createFields) =>
  Array.from({ length }, () => ({ x: uniform(0, 600), y: uniform(0, 600), ...createFields() }));

export function balls(ctx, canvas) {
  const colors = ["tomato", "gold", "teal", "orchid"];
  const all = createParticles(10, () => ({
    dx: uniform(-4, 4),
    dy: uniform(-4, 4),
    color: colors[Math.floor(uniform(0, 4))],
  }));
  return () => {
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    for (const ball of all) {
      ball.x += ball.dx;
      ball.y += ball.dy;
      if (ball.x < 20 || ball.x > canvas.width - 20) ball.dx = -ball.dx;
      if (ball.y < 20 || ball.y > canvas.height - 20) ball.dy = -ball.dy;
      ctx.beginPath();
      ctx.arc(ball.x, ball.y, 20, 0, 2 * Math.PI);
      ctx.fillStyle = ball.color;
      ctx.fill();
    }
  };
}

export function squares(ctx, canvas) {
  const all = createParticles(1000, () => ({
    size: uniform(5, 20),
    angle: uniform(0, 6),
    hue: Math.floor(uniform(0, 360)),
  }));
  return () => {
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    for (const square of all) {
      square.x = (square.x + 1) % canvas.width;
      square.angle += 0.02;
      square.hue = (square.hue + 1) % 360;
      ctx.save();
      ctx.translate(square.x, square.y);
      ctx.rotate(square.angle);
      ctx.fillStyle = `hsl(${square.hue}, 80%, 55%)`;
      ctx.fillRect(-square.size / 2, -square.size / 2, square.size, square.size);
      ctx.restore();
    }
  };
}

export function circles(ctx) {
  const sparks = createParticles(2000, () => ({ life: Math.random() }));
  return () => {
    ctx.globalAlpha = 1;
    ctx.fillStyle = "#102030";
    ctx.fillRect(0, 0, 600, 600);
    ctx.fillStyle = "orange";
    for (const spark of sparks) {
      spark.life -= 0.01;
      if (spark.life <= 0) spark.life = 1;
      ctx.globalAlpha = spark.life;
      ctx.beginPath();
      ctx.arc(spark.x, spark.y, 7 - 5 * spark.life, 0, 2 * Math.PI);
      ctx.fill();
    }
  };
}

export function tree(ctx) {
  let wind = 0;
  function branch(length, depth) {
    ctx.lineWidth = depth;
    ctx.strokeStyle = depth > 3 ? "saddlebrown" : "seagreen";
    ctx.beginPath();
    ctx.moveTo(0, 0);
    ctx.lineTo(0, -length);
    ctx.stroke();
    if (depth === 1) return;
    for (const side of [-1, 1]) {
      ctx.save();
      ctx.translate(0, -length);
      ctx.rotate(side * 0.4 + 0.1 * Math.sin(wind));
      branch(length * 0.75, depth - 1);
      ctx.restore();
    }
  }
  return () => {
    wind += 0.05;
    ctx.clearRect(0, 0, 600, 600);
    ctx.save();
    ctx.translate(300, 600);
    branch(130, 10);
    ctx.restore();
  };
}

export function plot(ctx) {
  let phase = 0;
  return () => {
    phase += 0.05;
    const path = new Path2D();
    path.moveTo(0, 300);
    for (let i = 0; i < 5000; i++) {
      const x = i * 0.12;
      path.lineTo(x, 300 + 200 * Math.sin(x / 30 + phase));
    }
    ctx.clearRect(0, 0, 600, 600);
    ctx.strokeStyle = "royalblue";
    ctx.stroke(path);
  };
}

export function grid(ctx) {
  let step = 0;
  return () => {
    step++;
    for (let row = 0; row < 50; row++) {
      for (let column = 0; column < 50; column++) {
        const red = (column * 5 + step) % 256;
        const green = (row * 5 + 2 * step) % 256;
        const blue = (row * column + 3 * step) % 256;
        ctx.fillStyle = `rgb(${red}, ${green}, ${blue})`;
        ctx.fillRect(column * 12, row * 12, 12, 12);
      }
    }
  };
}

export function text(ctx) {
  let count = 0;
  return () => {
    count++;
    ctx.clearRect(0, 0, 600, 600);
    ctx.textAlign = "center";
    for (let i = 0; i < 200; i++) {
      ctx.font = i < 10 ? "bold 16px sans-serif" : "14px sans-serif";
      ctx.fillStyle = i < 10 ? "crimson" : "black";
      ctx.fillText(`${(count + i * 7) % 1000}`, 30 + (i % 10) * 60, 20 + Math.floor(i / 10) * 30);
    }
  };
}

export function sprites(ctx) {
  const gem = Object.assign(new Image(), { src: "gem.png" });
  const positions = createParticles(1000, () => ({}));
  return () => {
    ctx.clearRect(0, 0, 600, 600);
    for (const position of positions) {
      position.y = (position.y + 2) % 600;
      ctx.drawImage(gem, position.x, position.y);
    }
  };
}

export function bubbles(ctx, canvas) {
  const stamp = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const pen = stamp.getContext("2d");
  const shine = pen.createRadialGradient(12, 12, 1, 16, 16, 16);
  shine.addColorStop(0, "white");
  shine.addColorStop(0.9, "skyblue");
  shine.addColorStop(1, "transparent");
  pen.fillStyle = shine;
  pen.fillRect(0, 0, 32, 32);
  const all = createParticles(500, () => ({ size: uniform(8, 32) }));
  return () => {
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    for (const bubble of all) {
      bubble.y -= bubble.size / 16;
      if (bubble.y < -bubble.size) bubble.y = canvas.height;
      ctx.drawImage(stamp, bubble.x, bubble.y, bubble.size, bubble.size);
    }
  };
}

export function gradients(ctx) {
  let phase = 0;
  return () => {
    phase += 0.05;
    ctx.clearRect(0, 0, 600, 600);
    for (let i = 0; i < 100; i++) {
      const height = 300 + 200 * Math.sin(phase + i / 10);
      const gradient = ctx.createLinearGradient(0, 600 - height, 0, 600);
      gradient.addColorStop(0, `hsl(${i * 3}, 90%, 60%)`);
      gradient.addColorStop(1, "navy");
      ctx.fillStyle = gradient;
      ctx.fillRect(i * 6, 600 - height, 5, height);
    }
  };
}

export function pixels(ctx) {
  const image = ctx.createImageData(100, 100);
  let step = 0;
  return () => {
    step++;
    const data = image.data;
    for (let y = 0; y < 100; y++) {
      for (let x = 0; x < 100; x++) {
        const i = (y * 100 + x) * 4;
        data[i] = (x * 2 + step) % 256;
        data[i + 1] = (y * 2 + step) % 256;
        data[i + 2] = x ^ y;
        data[i + 3] = 255;
      }
    }
    ctx.putImageData(image, 250, 250);
  };
}

export function snow(ctx) {
  const flakes = createParticles(10000, () => ({ speed: uniform(0.5, 2) }));
  return () => {
    ctx.fillStyle = "midnightblue";
    ctx.fillRect(0, 0, 600, 600);
    ctx.fillStyle = "white";
    for (const flake of flakes) {
      flake.y = (flake.y + flake.speed) % 600;
      ctx.fillRect(flake.x, flake.y, 2, 2);
    }
  };
}
