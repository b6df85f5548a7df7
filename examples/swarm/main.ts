// Steer away from the bees. This game is slow on purpose: docs/guide.md finds out why, and mends it.
class Bee {
    x = randint(0, 159)
    y = randint(0, 119)

    chase(target: Sprite) {
        const angle = Math.atan2(target.y - this.y, target.x - this.x)
        this.x += Math.cos(angle) / 2 + randint(-2, 2)
        this.y += Math.sin(angle) / 2 + randint(-2, 2)
    }
}

const player = sprites.create(img`
    . 7 7 .
    7 7 7 7
    7 7 7 7
    . 7 7 .
`)
controller.moveSprite(player)
player.setStayInScreen(true)

const bees: Bee[] = []
for (let i = 0; i < 500; i++) bees.push(new Bee())

let frames = 0
game.onPaint(() => {
    frames++
    for (const bee of bees) {
        bee.chase(player)
        screen.fillRect(bee.x, bee.y, 2, 2, 5)
    }
})

pause(4000)
console.log(`${frames / 4} frames a second`)
