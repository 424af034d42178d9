kind: variant
format: 1
id: command-points
name: Solo command points
description: |
  A pool of points and a general take the place of the hand of cards. Nothing is hidden and only the side
  whose turn it is decides anything, so one person can play both sides. Groups far from the general cost
  more to order; resting earns points back.

  The general is a marker that cannot be attacked and blocks nothing. It starts in its side's "general"
  zone, or else on the unit nearest the middle of the army.

  House choices, each a parameter: a hex is 2 base widths; a group is touching units of one class, and needs
  a command path; the enemy fires back in a volley; the general moves 4 hexes; a rally needs 4+; a Combat
  Advantage is one more die.

  After the "Maurice For One" rules for miniatures.
parameters:
  attacker:
    type: choice
    choices: [first, second]
    default: first
    description: Whether the side that moves first or second attacks.
  attacker_points: {type: number, default: 8, description: The attacker's pool at the start.}
  defender_points: {type: number, default: 5, description: The defender's pool at the start.}
  great_captain:
    type: choice
    choices: [none, attacker, defender, both]
    default: none
    description: Who has a Great Captain.
  captain_bonus: {type: number, default: 2, description: What a Great Captain adds to the pool at the start.}
  cap:
    type: number
    min: 1
    default: 10
    description: Points above this are lost at the end of a side's own turn.
  event_gain: {type: number, default: 0, max: 9, description: Points gained by an event.}
  charge_gain: {type: number, default: 0, max: 9, description: Points gained by a charge.}
  march_gain: {type: number, default: 1, max: 9, description: Points gained by a march.}
  rally_gain: {type: number, default: 2, max: 9, description: Points gained by a rally.}
  bombard_gain: {type: number, default: 2, max: 9, description: Points gained by a bombard.}
  pass_gain: {type: number, default: 3, max: 9, description: Points gained by a pass.}
  hex_widths: {type: number, min: 1, max: 20, default: 2, description: Base widths to a hex.}
  widths_per_point:
    type: number
    min: 1
    default: 4
    description: Base widths from the general that each point of cost covers.
  event_widths:
    type: number
    max: 999
    default: 12
    description: How near the general two groups must be, in base widths, for event 3.
  general_move: {type: number, max: 20, default: 4, description: Hexes that the general may move for one point.}
  one_class:
    type: yes-no
    default: true
    description: A group is of one class. If not, any touching units make a group.
  command_path:
    type: yes-no
    default: true
    description: The general needs a way to a group, clear of enemies and impassable hexes.
  volleys: {type: yes-no, default: true, description: A turn may start with a volley.}
  return_volley: {type: yes-no, default: true, description: The enemy's infantry fires back in a volley.}
  rally_needs:
    type: number
    min: 1
    max: 6
    default: 4
    description: The roll of a d6 that restores a figure.
  advantage_dice:
    type: number
    max: 9
    default: 1
    description: Dice that a Combat Advantage gives. Cavalry and armor get twice as many.
  most_advantages: {type: number, max: 9, default: 3, description: Combat Advantages that a side can hold.}
  reactions:
    type: yes-no
    default: false
    description: The other side makes its own choices, such as retreats, in place of a fixed rule.
rules:
  command:
    use: command-points
    with:
      attacker: $attacker
      attacker_points: $attacker_points
      defender_points: $defender_points
      great_captain: $great_captain
      captain_bonus: $captain_bonus
      cap: $cap
      gains:
        event: $event_gain
        charge: $charge_gain
        march: $march_gain
        rally: $rally_gain
        bombard: $bombard_gain
        pass: $pass_gain
      hex_widths: $hex_widths
      widths_per_point: $widths_per_point
      event_widths: $event_widths
      general_move: $general_move
      one_class: $one_class
      command_path: $command_path
      volleys: $volleys
      return_volley: $return_volley
      rally_needs: $rally_needs
      advantage_dice: $advantage_dice
      most_advantages: $most_advantages
      reactions: $reactions
